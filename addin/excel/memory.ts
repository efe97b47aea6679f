// What we keep in the file: one workbook setting for each sheet that has our rules.
// A sheet's name can change, and so can its id when the file is reopened, so a setting is found by either.

const PREFIX = "SmartFormat:";

interface Stored {
  sheetId: string;
  memory: string;
}

export interface Slot {
  memory?: string;
  /** Queues the storing of this text. An empty one removes the setting. */
  store(settings: Excel.SettingCollection, memory: string): void;
}

export function memorySlot(sheet: Excel.Worksheet, sheetNames: string[], settings: Excel.Setting[]): Slot {
  const [sheetId, ownKey] = [sheet.id, PREFIX + sheet.name];
  const wasRenamed = ({ key, value }: Excel.Setting) =>
    key.startsWith(PREFIX) && !sheetNames.includes(key.slice(PREFIX.length)) && (value as Stored).sheetId === sheetId;
  const found = settings.find(({ key }) => key === ownKey) ?? settings.find(wasRenamed);
  let key = found?.key;
  return {
    memory: (found?.value as Stored | undefined)?.memory,
    store(collection, memory) {
      if (key && (key !== ownKey || !memory)) collection.getItemOrNullObject(key).delete();
      if (memory) collection.add(ownKey, { sheetId, memory } satisfies Stored);
      key = memory ? ownKey : undefined;
    },
  };
}

// The largest files that the playground opens. The whole workbook lives in one browser tab's memory.

const MEGABYTE = 1024 * 1024;
const MOST_FILE_MEGABYTES = 50;
const MOST_UNPACKED_MEGABYTES = 100;
const MOST_CELLS = 1_200_000;

export function checkFileSize(bytes: number): void {
  checkSize("The file is", bytes, MOST_FILE_MEGABYTES);
}

export function checkUnpackedSize(bytes: number): void {
  checkSize("Unpacked, the workbook is", bytes, MOST_UNPACKED_MEGABYTES);
}

export function checkCells(cells: number): void {
  const [found, most] = [cells, MOST_CELLS].map((count) => count.toLocaleString("en"));
  if (cells > MOST_CELLS) throw new Error(`It has at least ${found} cells, and the playground's limit is ${most}.`);
}

function checkSize(subject: string, bytes: number, most: number) {
  const megabytes = Math.ceil(bytes / MEGABYTE);
  if (megabytes > most) throw new Error(`${subject} ${megabytes} MB, and the playground's limit is ${most} MB.`);
}

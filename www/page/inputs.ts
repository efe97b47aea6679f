// What reaches the page from outside its buttons: dropped files and the keys of Learn and Apply.

import { LEARN_KEYS } from "../../addin/ribbon.ts";

export function onFileDrop(dragging: (over: boolean) => void, open: (file: File) => void): void {
  const handle = (type: "dragover" | "dragleave" | "drop") =>
    // Capturing, so that the sheet's own drag handling never sees a file.
    addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        dragging(type === "dragover" || (type === "dragleave" && event.relatedTarget !== null));
        if (type === "drop" && event.dataTransfer.files[0]) open(event.dataTransfer.files[0]);
      },
      true,
    );
  (["dragover", "dragleave", "drop"] as const).forEach(handle);
}

export function onLearnKey(learn: () => void): void {
  addEventListener(
    "keydown",
    (event) => {
      // By `code`, since Shift changes `key` from 0 to ).
      const key = event.code.replace(/^(Key|Digit)/, "");
      const held = [(event.ctrlKey || event.metaKey) && "Ctrl", event.shiftKey && "Shift", event.altKey && "Alt"];
      const pressed = [...held.filter(Boolean), key].join("+");
      if (!LEARN_KEYS.some((keys) => keys === pressed)) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) learn();
    },
    true,
  );
}

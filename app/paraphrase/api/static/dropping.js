// Files and folders that are dropped on the page. A chosen file is {path, file}.

import { byId } from "../report/dom.js";

/** One or two files go to the boxes, unless the page waits for a folder. Anything more goes to `onFolder`. */
export function takeDrops([a, b, template], isFolderMode, onFolder) {
  const zone = { root: byId("folder-zone") };
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  const light = (target) => [a, b, template, zone].forEach((each) => each.root.classList.toggle("dropping", each === target));
  const targetOf = ({ target }) =>
    [a, b, template].find((box) => box.root.contains(target)) ?? (isFolderMode() ? zone : ([a, b].find((box) => !box.text) ?? a));

  // The whole page takes files, or a near miss would make the browser leave it for the file.
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    light(targetOf(event));
  });
  document.addEventListener("dragleave", () => light(null));
  document.addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    light(null);
    const target = targetOf(event);
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    const dropped = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
    const hasFolder = dropped.some(({ entry }) => entry?.isDirectory);
    if (!hasFolder && dropped.length === 1 && target !== zone) return target.open(dropped[0].file);
    if (!hasFolder && dropped.length === 2 && !isFolderMode()) return [a, b].forEach((box, index) => box.open(dropped[index].file));
    const found = dropped.map(({ entry, file }) => (entry?.isDirectory ? filesIn(entry) : { path: file.name, file }));
    onFolder((await Promise.all(found)).flat());
  });
}

/** What cannot be opened has no `file`. */
async function filesIn(entry) {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile) return [{ path, file: await new Promise(entry.file.bind(entry)) }];
    const [reader, found] = [entry.createReader(), []];
    // A reader gives a hundred entries at a time.
    for (let part; (part = await new Promise(reader.readEntries.bind(reader))).length; ) {
      found.push(...(await Promise.all(part.map(filesIn))));
    }
    return found.flat();
  } catch {
    return [{ path, file: null }];
  }
}

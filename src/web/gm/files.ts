import { useEffect } from "preact/hooks";
import { isHidden, isWorthOpening } from "../../import/file-names.ts";
import { showingErrors } from "../api.ts";

/** Files as the table reads them: each under its path. Of a folder, only what could be a creature is sent. */
function formOf(files: readonly (readonly [path: string, File])[]): FormData {
  const form = new FormData();
  for (const [path, file] of files) if (!path.includes("/") || isWorthOpening(path)) form.append(path, file);
  return form;
}

export function chosenIn(input: HTMLInputElement): FormData {
  const form = formOf([...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
  // So that the same file can be chosen again once it has been mended.
  input.value = "";
  return form;
}

async function filesUnder(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile)
    return [[entry.fullPath.slice(1), await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends))]];
  const [reader, files]: [FileSystemDirectoryReader, [string, File][]] = [
    (entry as FileSystemDirectoryEntry).createReader(),
    [],
  ];
  // A browser lists a folder a hundred entries at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (some.length === 0) return files;
    files.push(...(await Promise.all(some.filter(({ name }) => !isHidden(name)).map(filesUnder))).flat());
  }
}

export function useDroppedFiles(onDrop: (files: FormData) => void): void {
  useEffect(() => {
    const dropped = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type !== "drop") return;
      const each = [...event.dataTransfer.items].map((item): Promise<[string, File][]> | [string, File][] => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        return entry?.isDirectory ? filesUnder(entry) : file ? [[file.name, file]] : [];
      });
      showingErrors(Promise.all(each).then((all) => onDrop(formOf(all.flat()))));
    };
    for (const type of ["dragover", "drop"] as const) addEventListener(type, dropped);
    return () => {
      for (const type of ["dragover", "drop"] as const) removeEventListener(type, dropped);
    };
  }, []);
}

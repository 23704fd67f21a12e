// The parts of the File System Access API that only some browsers have.

declare function showOpenFilePicker(options: { multiple: boolean }): Promise<FileSystemFileHandle[]>;
declare function showSaveFilePicker(options: { suggestedName: string }): Promise<FileSystemFileHandle>;

interface FileSystemFileHandle {
  requestPermission(options: { mode: string }): Promise<PermissionState>;
}

interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemFileHandle | null>;
}

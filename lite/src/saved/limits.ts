export const MAX_ADDED_FILE_BYTES = 1_000_000;
export const MAX_WORKSPACE_BYTES = 10_000_000;
export const MAX_FILES = 500;
/** Room for a full workspace in base 64 and a full localStorage, so that any export can come back. */
export const MAX_IMPORT_BYTES = 30_000_000;
export const MAX_RECORDS = 5_000;

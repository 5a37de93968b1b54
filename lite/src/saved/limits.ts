export const MAX_ADDED_FILE_BYTES = 1_000_000;
export const MAX_WORKSPACE_BYTES = 10_000_000;
export const MAX_FILES = 500;
/** An export leaves out its largest notebooks rather than pass this, so that it can come back. */
export const MAX_IMPORT_BYTES = 30_000_000;
/** More than localStorage has room for. */
export const MAX_RECORDS = 200_000;

// What a name alone says of a path.
export const isIcebergMetadata = (path: string) => /\.metadata\.json(\.gz)?$/.test(path);

export const isGlob = (path: string) => /[*?]|\[.*\]|\{.*\}/.test(path);

/** Hadoop's checksums, markers such as _SUCCESS, and the logs of table formats. A partition's column may begin with "_". */
export const isHiddenName = (name: string) => /^[._][^=]*$|_\$folder\$$/.test(name);

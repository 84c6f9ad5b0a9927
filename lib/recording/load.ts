/** The code for recordings is loaded only now, which keeps it out of the page's first load. */
export const recordingTools = () => import("./index.ts");
export type RecordingTools = Awaited<ReturnType<typeof recordingTools>>;

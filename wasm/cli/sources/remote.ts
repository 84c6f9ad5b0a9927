import { openSource } from "../../host/open-source.ts";

export const openRemote = openSource;

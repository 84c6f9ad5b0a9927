import type { AdviceOperations } from "./advise.ts";
import type { CheckOperations } from "./check.ts";
import type { DiffOperations } from "./diff.ts";
import type { FileOperations } from "./file.ts";
import type { PruningOperations } from "./pruning.ts";
import type { RecoverOperations } from "./recover.ts";
import type { RowOperations } from "./rows.ts";
import type { ScanOperations } from "./scan.ts";
import type { SizeOperations } from "./sizes.ts";
import type { TreeOperations } from "./tree.ts";

export type * from "./advise.ts";
export type * from "./check.ts";
export type * from "./diff.ts";
export type * from "./file.ts";
export type * from "./pruning.ts";
export type * from "./recover.ts";
export type * from "./rows.ts";
export type * from "./scan.ts";
export type * from "./sizes.ts";
export type * from "./steps.ts";
export type * from "./tree.ts";

/** Everything that the core answers. A request is `{ op, ...params }`. */
export interface Operations
  extends FileOperations,
    TreeOperations,
    RowOperations,
    ScanOperations,
    PruningOperations,
    CheckOperations,
    RecoverOperations,
    SizeOperations,
    AdviceOperations,
    DiffOperations {}

export type OperationName = keyof Operations;
export type ParamsOf<Name extends OperationName> = Operations[Name]["params"];
export type ResultOf<Name extends OperationName> = Operations[Name]["result"];
export type LineOf<Name extends OperationName> = Operations[Name]["line"];

import { navigate, setParams, useFragment } from "../state/fragment.ts";
import { useApp } from "../state/store.ts";
import { ownedBy, type ParamChanges } from "../state/url-schema.ts";

/** A condition may name partition columns, which the file lacks. So it follows only if the file accepts it. */
function carryCondition(where: string): void {
  const stop = useApp.subscribe(({ shown, opening }) => {
    if (opening) return;
    stop();
    const carry = () => useApp.getState().shown === shown && setParams({ where });
    shown?.file.call("predicates", { where }).then(carry, () => {});
  });
}

/** Shows one of the open table's files in the explorer, as a step that Back undoes. `place` is where in it. */
export function openInTable(path: string, place: ParamChanges = {}): void {
  const { params } = useFragment.getState();
  navigate({ ...ownedBy("file", params), file: path, ...place }, "push");
  const where = useApp.getState().overviewParams?.where;
  if (where) carryCondition(where);
}

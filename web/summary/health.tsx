import { describeCounts, groupFindings } from "../../lib/index.ts";
import { scopeOf } from "../findings/scope.ts";
import { useDocument, useDocumentState } from "../state/document.ts";
import { showTab } from "../state/fragment.ts";
import { hasVeryManyChunks } from "../state/store.ts";
import { Button } from "../ui/controls.tsx";
import { asSentence, formatBytes, formatCount, plural } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { Terms } from "../ui/terms.tsx";

const FINDINGS_SHOWN = 2;

const findingsLink = (label: string) => (
  <Button variant="link" icon="link" onClick={() => showTab("findings")}>
    {label}
  </Button>
);

/** The outcome of the Findings view's check, which runs in the background. */
export function Health() {
  const { source, overview } = useDocument();
  const check = useDocumentState((state) => state.check);
  if (check ? check.loading : !hasVeryManyChunks(overview)) return <p className="muted">Checking…</p>;
  if (!check?.summary) {
    const chunks = plural(overview.columns * overview.row_groups, "column chunk");
    return (
      <>
        <p>{check ? "The check did not finish." : `Nothing has been checked yet, since the file has ${chunks}.`}</p>
        {findingsLink(check ? "Open Findings" : "Check the footer")}
      </>
    );
  }

  const { summary, findings, full, checkPages } = check;
  const { errors, warnings, notes, unread, coverage } = summary;
  const { isPartial, scope } = scopeOf(summary, overview, full);
  const severity = errors > 0 ? "error" : warnings > 0 ? "warning" : isPartial ? "note" : "check";
  const worst = groupFindings(findings).filter(({ first }) => first.severity !== "note");
  const unprotected = coverage.pages - coverage.pages_with_checksum - coverage.authenticated_pages;
  const checkEveryPage = () => {
    showTab("findings");
    checkPages();
  };
  return (
    <>
      <p className={`summary-verdict ${severity}`}>
        <Icon name={severity} />
        <strong>
          {errors + warnings > 0 ? describeCounts(summary) : "No problem was found"} in {scope}.
        </strong>
      </p>
      {[...unread, ...worst.map(({ first }) => first)].slice(0, FINDINGS_SHOWN).map(({ code, message }) => (
        <p key={code}>{asSentence(message)}</p>
      ))}
      {overview.readable && !full && <p className="muted">The pages have not been read.</p>}
      {full && errors === 0 && unprotected > 0 && (
        <p className="muted">
          <Terms
            text={`${formatCount(unprotected)} of ${plural(coverage.pages, "page")} ${unprotected === 1 ? "has" : "have"} no CRC-32, so a changed value could go unnoticed.`}
          />
        </p>
      )}
      {overview.readable && !full && (
        <Button variant="link" icon="link" onClick={checkEveryPage}>
          Check every page ({formatBytes(source.size)})
        </Button>
      )}
      {findingsLink(
        errors + warnings + notes > 0
          ? "See the findings, and who can read it"
          : "See what was checked, and who can read it",
      )}
    </>
  );
}

"""Runs `underlay check` on a table's files across a Spark cluster, and writes the findings as a Parquet table.

    spark-submit --archives underlay.tar.gz#underlay check_table.py TABLE OUT

It prints the command's count of files and exits with the command's code, or with 70 if the job could not finish.
"""

import argparse
import heapq
import json
import os
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any

from pyspark import AccumulatorParam, SparkFiles
from pyspark.errors import AnalysisException
from pyspark.sql import SparkSession

Json = dict[str, Any]

USAGE, UNFINISHED = 2, 70
# The exit codes of a check that reached its end. As in the command, the first of these that occurs is the job's.
VERDICTS = (1, 3, 4, 0)

# Opening a file takes about as long as checking this many bytes, so a task with many small files gets fewer bytes.
BYTES_PER_OPEN = 256 * 1024
# More tasks make a retry cheaper, but each one lists the table again.
TASKS_PER_CORE = 3

# The keys of a finding that become columns. One more column, `json`, has the whole finding.
COLUMNS = {
    "source": "string",
    "severity": "string",
    "code": "string",
    "message": "string",
    "path": "string",
    "start": "long",
    "end": "long",
    "row_group": "long",
    "column": "string",
}


@dataclass
class Task:
    number: int
    # None for the task that compares the files with one another.
    sources: list[str] | None


@dataclass
class Outcome:
    code: int
    summary: Json
    # What the command wrote to standard error, which names the files that it could not read.
    messages: str


class Outcomes(AccumulatorParam[dict[int, Outcome]]):
    """Keyed by task, so one that Spark runs twice counts once."""

    def zero(self, value: dict[int, Outcome]) -> dict[int, Outcome]:
        return {}

    def addInPlace(self, value1: dict[int, Outcome], value2: dict[int, Outcome]) -> dict[int, Outcome]:
        value1.update(value2)
        return value1


def run_underlay(arguments: list[str], output: Path, given: str = "") -> tuple[int, str]:
    """Runs the command with its output going to a file, and returns its exit code and messages."""
    # Cluster managers unpack an archive in one of these two places. Without one, the command is on PATH already.
    shipped = [SparkFiles.get("underlay/bin"), str(Path("underlay/bin").resolve())]
    variables = {**os.environ, "PATH": os.pathsep.join([*shipped, os.environ.get("PATH", os.defpath)])}
    with output.open("wb") as file:
        done = subprocess.run(
            ["underlay", *arguments], input=given.encode(), stdout=file, stderr=subprocess.PIPE, env=variables
        )
    return done.returncode, done.stderr.decode(errors="replace")


def list_files(table: list[str]) -> tuple[dict[str, int], str | None, Outcome]:
    """The size of each live file, and the version that they belong to. It exits if there is nothing to go on with."""
    sizes, version = {}, None
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder, "files")
        code, messages = run_underlay(["files", "--no-footers", "--json", *table], listing)
        if code not in VERDICTS or (code != 0 and listing.stat().st_size == 0):
            sys.stderr.write(messages)
            sys.exit(code if code in (USAGE, *VERDICTS) else UNFINISHED)
        with listing.open("rb") as lines:
            for file in map(json.loads, lines):
                sizes[file["source"]], version = file["size"], file.get("version")
    return sizes, version, Outcome(code, {}, messages)


def balance(sizes: dict[str, int], count: int) -> list[list[str]]:
    """Gives each file, largest first, to the share that has least so far."""
    shares: list[list[str]] = [[] for _ in range(min(count, len(sizes)))]
    loads = [(0, number) for number in range(len(shares))]
    for source in sorted(sizes, key=sizes.__getitem__, reverse=True):
        load, number = loads[0]
        shares[number].append(source)
        heapq.heapreplace(loads, (load + sizes[source] + BYTES_PER_OPEN, number))
    return shares


def check(task: Task, arguments: list[str], findings: Path) -> Outcome:
    """Raises unless the command reached its end, so that Spark runs the task again."""
    summary_path = findings.with_name("summary")
    part = ["--across"] if task.sources is None else ["--only", "-"]
    sources = task.sources or []
    listed = "".join(f"{source}\n" for source in sources)
    code, messages = run_underlay(
        ["check", "--json", "--summary", str(summary_path), *part, *arguments], findings, listed
    )
    # Node also exits with 1 when it crashes, so the code alone proves nothing.
    if code not in VERDICTS or not summary_path.exists():
        raise RuntimeError(f"underlay check did not finish (exit code {code}): {messages[-4000:]}")
    summary = json.loads(summary_path.read_bytes())
    if summary["files"] < len(sources):
        raise RuntimeError(f"underlay check counted {summary['files']} of {len(sources)} files: {messages[-4000:]}")
    return Outcome(code, summary, messages)


def run_tasks(spark: SparkSession, tasks: list[Task], arguments: list[str], out: str) -> list[Outcome]:
    """Writes the findings. The outcomes come back from that same pass, so the two cannot disagree."""
    outcomes = spark.sparkContext.accumulator(dict[int, Outcome](), Outcomes())

    def finding_rows(task: Task) -> Iterator[tuple[Any, ...]]:
        with tempfile.TemporaryDirectory() as folder:
            findings = Path(folder, "findings")
            outcomes.add({task.number: check(task, arguments, findings)})
            with findings.open("rb") as lines:
                for line in lines:
                    finding = json.loads(line)
                    yield (*(finding.get(key) for key in COLUMNS), line.decode().rstrip("\n"))

    rows = spark.sparkContext.parallelize(tasks, len(tasks)).flatMap(finding_rows)
    schema = ", ".join(f"`{name}` {kind}" for name, kind in {**COLUMNS, "json": "string"}.items())
    spark.createDataFrame(rows, schema).write.parquet(out)
    return [outcomes.value[task.number] for task in tasks]


def added(a: Json, b: Json) -> Json:
    """The sum of two summaries. "version" is that of their form, and no count."""
    total = a | b
    for key in (a.keys() & b.keys()) - {"version"}:
        total[key] = added(a[key], b[key]) if isinstance(a[key], dict) else a[key] + b[key]
    return total


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def report(outcomes: list[Outcome], across: Json, summary_path: Path | None) -> int:
    # Every task repeats what it has to say of the table as a whole.
    for message in dict.fromkeys(line for outcome in outcomes for line in outcome.messages.splitlines()):
        print(message, file=sys.stderr)
    total = reduce(added, (outcome.summary for outcome in outcomes))
    if summary_path:
        summary_path.write_text(json.dumps(total) + "\n")
    print(
        f"{plural(total['files'], 'file')}: {total['passed']:,} passed,",
        f"{total['failed']:,} failed, {total['unchecked']:,} not wholly checked",
    )
    if counts := [plural(across[f"{noun}s"], noun) for noun in ("error", "warning", "note") if across[f"{noun}s"]]:
        print("Across the files:", ", ".join(counts))
    return min((outcome.code for outcome in outcomes), key=VERDICTS.index)


def check_table(spark: SparkSession, options: argparse.Namespace) -> int:
    def table_at(version: str | None) -> list[str]:
        return [*(["--at-version", version] if version else []), "--", options.table]

    sizes, version, listing = list_files(table_at(options.at_version))
    shares = balance(sizes, options.tasks or TASKS_PER_CORE * spark.sparkContext.defaultParallelism)
    # The task that cannot be divided starts first.
    tasks = [Task(number, sources) for number, sources in enumerate([None, *shares])]
    cores = spark.sparkContext.getConf().get("spark.task.cpus", "1")
    arguments = [*options.flags, "--jobs", cores, *table_at(version or options.at_version)]
    try:
        across, *others = run_tasks(spark, tasks, arguments, options.out)
    except AnalysisException as error:
        # Such as that OUT exists, which Spark finds before it starts any task.
        print(error, file=sys.stderr)
        return USAGE
    # A listing that missed some files spoils the verdict, even if every task's own listing was whole.
    return report([listing, across, *others], across.summary, options.summary)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", help="a folder, or a Delta or Iceberg table, as every executor can reach it")
    parser.add_argument("out", help="a new folder for the findings, as Spark names it")
    parser.add_argument("--at-version", metavar="N", help="a Delta version or Iceberg snapshot (default: the latest)")
    parser.add_argument(
        "--tasks", type=int, metavar="N", help=f"shares of the files (default: {TASKS_PER_CORE} a core)"
    )
    parser.add_argument("--summary", type=Path, metavar="FILE", help="write the counts as JSON, on the driver")
    for flag in ("--strict", "--footer-only"):
        parser.add_argument(flag, dest="flags", action="append_const", const=flag, default=[], help="as in the command")
    options = parser.parse_args()
    if options.tasks is not None and options.tasks < 1:
        parser.error("--tasks must be at least 1")
    # Executors have working folders of their own.
    if "://" not in options.table:
        options.table = str(Path(options.table).absolute())
    return options


def main() -> int:
    options = parse_options()
    try:
        with SparkSession.builder.appName("underlay check").getOrCreate() as spark:
            return check_table(spark, options)
    except Exception:
        # Python would exit with 1, which means that the table has errors.
        traceback.print_exc()
        return UNFINISHED


if __name__ == "__main__":
    sys.exit(main())

#include "analysis/check/file_check.hpp"
#include "api/operations.hpp"

namespace underlay {
namespace {

using check::Finding;
using check::Severity;

constexpr uint64_t kUsualRepeats = 1000;

uint64_t repeatsParam(const Json& params) {
  return params.contains("repeats") ? std::max<uint64_t>(countParam(params, "repeats"), 1) : kUsualRepeats;
}

Json coverageJson(const check::Coverage& coverage) {
  return object({{"footers", coverage.footer ? 1 : 0},
                 {"chunks", coverage.chunks},
                 {"decoded_chunks", coverage.decodedChunks},
                 {"pages", coverage.pages},
                 {"pages_with_checksum", coverage.pagesWithChecksum},
                 {"authenticated_pages", coverage.authenticatedPages},
                 {"statistics", coverage.statistics},
                 {"unordered_statistics", coverage.unorderedStatistics},
                 {"page_indexes", coverage.pageIndexes},
                 {"bloom_filters", coverage.bloomFilters}});
}

class Check {
 public:
  Check(Work& /*work*/, FileState& session, const Json& params)
      : open_(session.opened()),
        source_(optionalParam<std::string>(params, "source")),
        footerOnly_(params.value("footer_only", false)),
        findings_(repeatsParam(params)),
        check_(open_.readers, findings_, footerOnly_) {}

  Json operator()(Work& work) {
    if (!footerOnly_) work.cost = {"every page, to check it", open_.file.dataSpan().size()};
    while (true) {
      for (; !findings_.ready.empty(); findings_.ready.pop_front()) write(work, findings_.ready.front());
      if (finished_) break;
      check_.checkpoint(work);
      finished_ = !check_.step(work);
      if (finished_) findings_.finish();
    }
    return object({{"errors", findings_.count(Severity::Error)},
                   {"warnings", findings_.count(Severity::Warning)},
                   {"notes", findings_.count(Severity::Note)},
                   {"unread", findings_.unread},
                   {"coverage", coverageJson(check_.coverage())}});
  }

 private:
  void write(Work& work, Finding& finding) {
    Fault& fault = finding.fault;
    open_.tree.place(work, fault);
    const Span stored = fault.space.empty() ? *fault.span : open_.tree.storedSpan(work, fault.space, *fault.span);
    const auto& [rowGroup, column, rows] = finding.subject;
    const std::vector<const SchemaNode*>& columns = open_.file.schema().columns();
    Json line = Json::object();
    if (source_) line["source"] = *source_;
    line["severity"] = nameOf(finding.rule->severity);
    line["code"] = finding.rule->code;
    line["message"] = fault.message;
    line["path"] = fault.path;
    line.update(stored);
    line["inner"] = nullptr;
    if (!fault.space.empty()) {
      line["inner"] = *fault.span;
      line["inner"]["space"] = fault.space;
    }
    line["rule"] = finding.rule->text;
    line["row_group"] = rowGroup;
    line["column"] = column && *column < columns.size() ? Json(columns[*column]->dottedName()) : Json();
    line["rows"] = rows && !rows->empty() ? Json(*rows) : Json();
    line["more"] = finding.more;
    line["known_bug"] = finding.cause != nullptr ? Json(finding.cause->effect) : Json();
    writeLine(work, line);
  }

  LoadedFile& open_;
  std::optional<std::string> source_;
  bool footerOnly_;
  check::Findings findings_;
  check::FileCheck check_;
  bool finished_ = false;
};

constexpr Operation kCheckOperations[] = {{"check", resumable<Check>}};

}  // namespace

Operations checkOperations() { return kCheckOperations; }

}  // namespace underlay

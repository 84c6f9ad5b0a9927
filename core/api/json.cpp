#include "api/json.hpp"

#include "text/format.hpp"

namespace underlay {

Member::Member(const char* key, const char* value)
    : key_(key), value_(value), convert_([](const void* from) { return Json(static_cast<const char*>(from)); }) {}

Member::Member(const char* key, Json&& value)
    : key_(key),
      value_(&value),
      convert_([](const void* from) { return std::move(*static_cast<Json*>(const_cast<void*>(from))); }) {}

Json object(std::initializer_list<Member> members) {
  Json::object_t made;
  made.reserve(members.size());
  for (const Member& member : members) made.emplace_back(member.key_, member.convert_(member.value_));
  return made;
}

void to_json(Json& json, const Span& span) { json = object({{"start", span.start}, {"end", span.end}}); }

void to_json(Json& json, const Fault& fault) {
  constexpr std::array kKinds{"source", "damaged", "unsupported", "misuse", "internal"};
  json = object({{"kind", kKinds[static_cast<size_t>(fault.kind)]},
                 {"code", fault.code.name()},
                 {"message", fault.message},
                 {"path", fault.path.empty() ? Json() : Json(fault.path)},
                 {"space", spaceToJson(fault.space)},
                 {"start", fault.span ? Json(fault.span->start) : Json()},
                 {"end", fault.span ? Json(fault.span->end) : Json()}});
}

std::string_view nameOf(Phase phase) {
  constexpr std::array kPhases{"footer", "index", "data"};
  return kPhases[static_cast<size_t>(phase)];
}

std::string dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

void writeLine(Work& work, const Json& line) { work.output.append(dump(line)).push_back('\n'); }

uint64_t countParam(const Json& params, const char* name, uint64_t limit) {
  const Json& value = params.at(name);
  if (!value.is_number_unsigned()) throwMisuse("bad-request", format("{} must be a whole number, 0 or more", name));
  const auto count = value.get<uint64_t>();
  if (count >= limit)
    throwMisuse("bad-request", format("there is no {} {}: there {} {}, counted from 0", name, count,
                                      limit == 1 ? "is" : "are", grouped(limit)));
  return count;
}

Span windowParam(const Json& params, uint64_t total) {
  const uint64_t from = std::min(countParam(params, "from"), total);
  return {from, from + std::min(countParam(params, "count"), total - from)};
}

}  // namespace underlay

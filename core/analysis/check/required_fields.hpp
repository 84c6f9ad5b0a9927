#pragma once

#include "analysis/check/findings.hpp"
#include "thrift/spec.hpp"

namespace underlay::check {

/// A required field that a struct lacks.
struct Lack {
  const thrift::StructSpec* owner;
  const thrift::FieldSpec* field;
  /// From the struct that was given to the one that lacks it: "", or "/meta_data/statistics".
  std::string trail;
};

/// Reads a struct and all within it, by the tables. A list whose elements begin at `passOver` is left to the caller.
/// Throws a Fault if the struct is malformed.
std::vector<Lack> lackingFields(Cursor& cursor, const thrift::StructSpec& spec, Span passOver = {});

/// `where` begins each message, and `path` is the struct's.
void reportLacks(Findings& findings, const std::vector<Lack>& lacks, const std::string& where, const std::string& path);

}  // namespace underlay::check

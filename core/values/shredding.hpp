#pragma once

#include "values/assembler.hpp"

namespace underlay {

/// Writes a Variant that is not null as the JSON that it holds, with its shredded parts put back.
/// Throws "bad-variant" for columns that contradict each other or have a type that no Variant has.
void writeVariant(Assembler& assembler, const RowShape& variant, std::string& out);

}  // namespace underlay

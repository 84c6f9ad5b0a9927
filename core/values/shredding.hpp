#pragma once

#include "values/assembler.hpp"

namespace underlay {

/// The JSON that a Variant which is not null holds, with its shredded parts put back.
/// Throws "bad-variant" for columns that contradict each other or have a type that no Variant has.
std::string variantJson(Assembler& assembler, const RowShape& variant);

}  // namespace underlay

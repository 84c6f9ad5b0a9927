#pragma once

#include "analysis/diff/profile.hpp"

// Why a part is larger in one file, as a clause about files A and B. Empty where the structure shows no reason.
namespace underlay {

/// Covers the dictionary and the data pages together, since bytes move between the two.
std::string causeInPages(const ColumnProfile& a, const ColumnProfile& b);
std::string causeInPart(SizePart part, const ColumnProfile& a, const ColumnProfile& b);
std::string causeInFile(SizePart part, const Profile& a, const Profile& b);

/// Adds a clause, unless it is empty, to a list of them.
void addClause(std::string& clauses, const std::string& clause, std::string_view separator = "; ");

}  // namespace underlay

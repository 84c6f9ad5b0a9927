#pragma once

#include "structure/node.hpp"

// The arithmetic that turns bytes into numbers, written out. Spans must lie within `cached`.
namespace underlay {

Reading plainReading(const CachedBytes& cached, Span span, std::string label, std::string explanation);
/// "124 + 1 × 256 = 380"
Reading littleEndianReading(const CachedBytes& cached, Span span, std::string label);
/// Each byte's flag and seven bits, and their sum; with `zigzag`, also the step to a signed number.
Reading varintReading(const CachedBytes& cached, Span span, std::string label, bool zigzag);

/// The low `width` bits, most significant first.
std::string bitText(uint64_t value, unsigned width);
/// `width` bits from a bit offset, which counts from each byte's least or most significant bit.
uint64_t bitsAt(Bytes bytes, uint64_t offset, unsigned width, bool mostSignificantFirst);

}  // namespace underlay

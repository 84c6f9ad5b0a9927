#pragma once

#include "bytes/cursor.hpp"
#include "bytes/observer.hpp"

namespace underlay {

/// Comes before making room for `count` items: throws as decodeDeltas would if very many are claimed and not there.
void expectDeltas(Cursor cursor, uint32_t count);

/// Reads one DELTA_BINARY_PACKED sequence to its end, and keeps its first `count` items.
/// `holds` is Value, Length or PrefixLength. Defined for uint32_t and both observers.
template <class T, class Observer>
void decodeDeltas(Cursor& cursor, Holds holds, uint32_t count, T* out, Observer& observer);

}  // namespace underlay

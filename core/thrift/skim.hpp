#pragma once

#include "bytes/span.hpp"

namespace underlay::thrift {

/// The length of the struct that `bytes` begin with, or 0 to leave the question to skip(), which names what is wrong.
/// It checks bounds once a value and knows only the forms that writers use, so it also answers 0 for a sound struct
/// that has a map, a field id written out or a very long string, or that ends within a few bytes of the last.
size_t skimStruct(Bytes bytes);

}  // namespace underlay::thrift

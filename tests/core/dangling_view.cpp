// This file must not compile; tests/CMakeLists.txt checks that.
#include "job/work.hpp"

uint8_t firstByte() {
  underlay::Cursor cursor = underlay::CachedBytes::owning({1}).cursor();
  return cursor.byte();
}

// Stands in for libFuzzer: runs a fuzz target once on each file given, and on each file of each folder given.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <span>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace {

void replay(const std::filesystem::path& path) {
  std::puts(path.c_str());
  std::fflush(stdout);
  std::ifstream file(path, std::ios::binary);
  std::vector<uint8_t> input(std::istreambuf_iterator<char>(file), {});
  input.shrink_to_fit();  // Spare capacity would hide an overread from ASan.
  LLVMFuzzerTestOneInput(input.data(), input.size());
}

}  // namespace

int main(int argc, char** argv) {
  size_t count = 0;
  for (const char* argument : std::span(argv, static_cast<size_t>(argc)).subspan(1)) {
    if (std::filesystem::is_directory(argument)) {
      for (const auto& entry : std::filesystem::directory_iterator(argument)) {
        replay(entry.path());
        ++count;
      }
    } else if (std::filesystem::exists(argument)) {
      replay(argument);
      ++count;
    }
  }
  if (count == 0) std::puts("No input to replay: give each target at least one, in tests/fuzz/regressions/NAME/.");
  return count == 0 ? 1 : 0;
}

#include "support/fixture_files.hpp"

#include "support/random.hpp"

namespace underlay::testing {

FixtureFile::FixtureFile(const std::string& fixtureName)
    : name(fixtureName), bytes(readFixture(name + ".parquet")), manifest(Json::parse(readFixture(name + ".json"))) {
  if (manifest["kind"] == "encrypted") keys = Json::parse(readFixture(name + ".keys.json"));
}

std::unique_ptr<Host> FixtureFile::open() const {
  auto host = std::make_unique<Host>(bytes);
  host->call("open", {{"keys", keys}});
  return host;
}

std::vector<std::string> fixtureNames() {
  std::vector<std::string> names;
  for (const std::string folder : {"samples", "cases"}) {
    for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(UNDERLAY_FIXTURES) / folder)) {
      if (entry.path().extension() == ".parquet") names.push_back(folder + "/" + entry.path().stem().string());
    }
  }
  std::ranges::sort(names);
  return names;
}

std::vector<std::string> fixtureNamesWithRows() {
  std::vector<std::string> names = fixtureNames();
  std::erase_if(names, [](const std::string& name) {
    const Json kind = FixtureFile(name).manifest["kind"];
    return kind == "unsupported" || kind == "summary";
  });
  return names;
}

CachedFile::CachedFile(const std::vector<uint8_t>& bytes, const Json& keys) {
  const Source source{.id = 1, .size = bytes.size()};
  cache.add(source);
  std::ranges::copy(bytes, cache.reserve(bytes.size()).begin());
  cache.commit(source.id, 0, work.pins);
  Keys parsed;
  if (!keys.is_null()) {
    for (const auto& [id, key] : keys["keys"].items()) parsed.byId[id] = fromHex(key.get<std::string>());
    if (keys.value("aad_prefix", Json()).is_string()) parsed.aadPrefix = keys["aad_prefix"].get<std::string>();
  }
  file.emplace(work, source, parsed, kTrailerBytes);
}

Json nodeAt(Host& host, const std::string& path) {
  return host.run("tree", {{"path", path}, {"depth", 0}}).lines().at(0);
}

}  // namespace underlay::testing

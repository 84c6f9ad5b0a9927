#include <nlohmann/json.hpp>

#include "bytes/fault.hpp"
#include "bytes/utf8.hpp"
#include "json/json.hpp"
#include "text/format.hpp"

namespace underlay::json {
namespace {

using Parsed = nlohmann::json;
using Kind = Type::Kind;

uint64_t largestOf(const Type& type) { return UINT64_MAX >> (64 - 8 * type.size); }

const char* const* wordOf(const Parsed& given, const Type& type) {
  return std::find(type.words, type.words + type.size, given.get_ref<const std::string&>());
}

bool fits(const Parsed& given, const Type& type) {
  switch (type.kind) {
    case Kind::Boolean: return given.is_boolean();
    case Kind::Unsigned: return given.is_number_unsigned() && given.get<uint64_t>() <= largestOf(type);
    case Kind::Signed:
      return given.is_number_unsigned() ? given.get<uint64_t>() <= INT64_MAX : given.is_number_integer();
    case Kind::Text: return given.is_string();
    case Kind::Word: return given.is_string() && wordOf(given, type) != type.words + type.size;
    case Kind::List: return given.is_array();
    case Kind::TextMap: return given.is_object() && std::ranges::all_of(given, &Parsed::is_string);
    case Kind::Struct: return given.is_object();
    case Kind::Variant: return fits(given, *type.fields[0].type) || fits(given, *type.fields[1].type);
    case Kind::Nullable:
    case Kind::Omittable: return true;
    default: throwInternal("this type cannot be read from JSON");
  }
}

std::string listed(std::span<const char* const> words) {
  std::string list;
  for (const char* word : words) list.append(list.empty() ? "" : ", ").append(word);
  return list;
}

std::string describe(const Type& type) {
  switch (type.kind) {
    case Kind::Boolean: return "true or false";
    case Kind::Unsigned:
      return type.size == 8 ? "a whole number, 0 or more" : "a whole number from 0 to " + grouped(largestOf(type));
    case Kind::Signed: return "a whole number";
    case Kind::Text: return "a string";
    case Kind::Word: return "one of " + listed({type.words, type.size});
    case Kind::List: return "an array";
    case Kind::TextMap: return "an object of strings";
    case Kind::Variant: return format("{}, or {}", describe(*type.fields[0].type), describe(*type.fields[1].type));
    default: return "an object";
  }
}

void collectKeys(const Type& type, std::vector<const char*>& keys) {
  for (const Field& field : std::span(type.fields, type.size)) {
    if (field.type->kind == Kind::Inline) {
      collectKeys(*field.type->fields->type, keys);
    } else {
      keys.push_back(field.key);
    }
  }
}

void refuseUnknownKeys(const Parsed& given, const Type& type) {
  std::vector<const char*> keys;
  collectKeys(type, keys);
  for (auto member = given.begin(); member != given.end(); ++member) {
    if (std::find(keys.begin(), keys.end(), member.key()) != keys.end()) continue;
    throwMisuse("bad-request", format("there is no parameter '{}'; {}", shortened(member.key(), 60),
                                      keys.empty() ? "this takes none" : "the parameters are " + listed(keys)));
  }
}

void readInto(const Parsed& given, void* value, const Type& type, std::string_view name);

void readMembers(const Parsed& given, void* value, const Type& type) {
  for (size_t index = 0; index < type.size; ++index) {
    const auto& [key, member] = type.fields[index];
    if (member->kind == Kind::Inline) {
      readMembers(given, type.at(value, index), *member->fields->type);
    } else if (const auto found = given.find(key); found != given.end()) {
      readInto(*found, type.at(value, index), *member, key);
    } else if (member->kind != Kind::Boolean && member->kind != Kind::Nullable && member->kind != Kind::Omittable) {
      throwMisuse("bad-request", format("the parameter '{}' is missing", key));
    }
  }
}

/// No message repeats the value, which may be a key.
void readInto(const Parsed& given, void* value, const Type& type, std::string_view name) {
  if (!fits(given, type)) throwMisuse("bad-request", format("{} must be {}", name, describe(type)));
  switch (type.kind) {
    case Kind::Boolean: *static_cast<bool*>(value) = given.get<bool>(); break;
    case Kind::Unsigned: std::memcpy(value, &given.get_ref<const Parsed::number_unsigned_t&>(), type.size); break;
    case Kind::Signed: *static_cast<int64_t*>(value) = given.get<int64_t>(); break;
    case Kind::Text: *static_cast<std::string*>(value) = given.get_ref<const std::string&>(); break;
    case Kind::Word: *static_cast<uint8_t*>(value) = static_cast<uint8_t>(wordOf(given, type) - type.words); break;
    case Kind::TextMap:
      for (auto member = given.begin(); member != given.end(); ++member)
        (*static_cast<std::map<std::string, std::string>*>(value))[member.key()] =
            member->get_ref<const std::string&>();
      break;
    case Kind::List:
      for (size_t index = 0; index < given.size(); ++index) {
        void* element = type.at(value, index);
        if (element == nullptr) throwMisuse("bad-request", format("{} has too many elements", name));
        readInto(given[index], element, *type.fields->type, name);
      }
      break;
    case Kind::Variant: {
      const size_t index = fits(given, *type.fields[0].type) ? 0 : 1;
      return readInto(given, type.at(value, index), *type.fields[index].type, name);
    }
    case Kind::Struct: refuseUnknownKeys(given, type); return readMembers(given, value, type);
    default:
      if (!given.is_null()) readInto(given, type.at(value, 0), *type.fields->type, name);
  }
}

}  // namespace

void readValue(std::string_view text, void* value, const Type& type) {
  const Parsed given = Parsed::parse(text, nullptr, false);
  if (given.is_discarded()) throwMisuse("bad-request", "the parameters are not well-formed JSON in UTF-8");
  readInto(given, value, type, "the parameters");
}

}  // namespace underlay::json

#include "text/tables/record.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/io/json_input.h"
#include "base/io/text_input.h"
#include "text/tables/column_advice.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

bool is_blank(const nlohmann::json& value) {
  return value.is_string() ? trimmed(value.get_ref<const std::string&>()).empty() : value.empty();
}

}  // namespace

Record::Record(const TableLayout& layout, const Fields& fields) {
  for (std::size_t place = 0; place < layout.roles.size(); ++place)
    add(layout.roles[place], place < layout.names.size() ? layout.names[place] : "", fields[place]);
}

void Record::add(const std::string& role, const std::string& name, nlohmann::json value) {
  if (role.empty()) {
    if (!is_blank(value)) unread_.push_back(name);
  } else if (!values_.contains(role)) {
    values_[role] = std::move(value);
  } else {
    nlohmann::json& list = values_[role];
    if (!list.is_array()) list = is_blank(list) ? nlohmann::json::array() : nlohmann::json::array({list});
    if (!is_blank(value)) list.push_back(std::move(value));
  }
}

nlohmann::json Record::take(const Column& column) {
  const auto found = values_.find(column.role);
  if (found == values_.end() || is_blank(*found)) return nullptr;
  nlohmann::json value = std::move(*found);
  values_.erase(found);
  return value;
}

std::string Record::take_text(const Column& column) {
  const nlohmann::json value = take(column);
  return value.is_null() ? "" : text_in(value);
}

std::vector<std::string> Record::names_left() const {
  std::vector<std::string> names = unread_;
  for (const auto& [role, value] : values_.items()) {
    if (!is_blank(value)) names.push_back(role);
  }
  return names;
}

Record JsonRecords::from_object(nlohmann::json object) {
  if (object.size() > kMaxColumns)
    throw BadLine(fmt::format("the object has more than {} keys", kMaxColumns),
                  "write an object for each record");
  if (layout_.kind->flatten != nullptr && layout_.setting.by_name.empty()) layout_.kind->flatten(object);
  std::vector<std::string> keys;
  for (const auto& [key, value] : object.items()) {
    if (!is_blank(value)) keys.push_back(key);
  }
  if (keys != layout_.names) {
    layout_.roles = roles_of(keys, *layout_.kind, layout_.setting);
    layout_.names = std::move(keys);
  }
  Record record;
  for (std::size_t place = 0; place < layout_.roles.size(); ++place)
    record.add(layout_.roles[place], layout_.names[place], std::move(object[layout_.names[place]]));
  return record;
}

Record JsonRecords::from_line(std::string_view line) {
  nlohmann::json object;
  try {
    object = parse_json_object(line, {});
  } catch (const InputError& error) {
    throw BadLine(error.what(), "JSON Lines has one whole object on each line");
  }
  const nlohmann::json written = layout_.names.empty() ? object : nullptr;
  Record record = from_object(std::move(object));
  const Roles missing = missing_roles(*layout_.kind, layout_.roles);
  if (missing.empty()) return record;
  std::vector<std::string> values;
  for (const std::string& name : layout_.names) {
    const auto value = written.find(name);
    values.push_back(value == written.end() ? ""
                     : value->is_string()   ? value->get<std::string>()
                                            : value->dump());
  }
  throw BadLine(fmt::format("the record has no {}", fmt::join(missing, ", ")),
                column_advice(*layout_.kind, layout_.names, layout_.roles, values));
}

std::string text_in(const nlohmann::json& value) {
  if (value.is_number()) return value.dump();
  if (!value.is_string())
    throw BadLine(fmt::format("expected a string or a number, found {:.40}", value.dump()),
                  "give one plain value");
  std::string text = composed(trimmed(value.get_ref<const std::string&>()));
  std::ranges::replace_if(text, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
  return text;
}

std::vector<std::string> texts_in(const nlohmann::json& value) {
  if (!value.is_array() && !value.is_null()) return {text_in(value)};
  std::vector<std::string> texts;
  for (const nlohmann::json& item : value) texts.push_back(text_in(item));
  return texts;
}

}  // namespace kgtrain

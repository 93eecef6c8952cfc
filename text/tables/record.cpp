#include "text/tables/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/io/json_input.h"
#include "base/io/text_input.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

bool is_blank(const nlohmann::json& value) {
  return value.is_string() ? trimmed(value.get_ref<const std::string&>()).empty() : value.empty();
}

}  // namespace

std::string label_of(std::string_view name) {
  std::string label = lower_case(trimmed(name));
  std::erase_if(label, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; });
  return label.erase(label.find_last_not_of("0123456789") + 1);
}

bool Column::is_named(std::string_view name) const { return std::ranges::count(labels, label_of(name)) > 0; }

std::optional<std::size_t> Column::place_in(const std::vector<std::string>& table) const {
  for (const std::string& label : labels) {
    if (const auto found = std::ranges::find(table, label); found != table.end())
      return found - table.begin();
  }
  return std::nullopt;
}

Record::Record(const std::vector<std::string>& labels, const Fields& fields) {
  for (std::size_t index = 0; index < labels.size(); ++index) add(labels[index], fields[index]);
}

Record::Record(const nlohmann::json& object) {
  for (const auto& [key, value] : object.items()) add(label_of(key), value);
}

Record Record::from_json_line(std::string_view line) try {
  return Record(parse_json_object(line, {}));
} catch (const InputError& error) {
  throw BadLine(error.what(), "JSON Lines has one whole object on each line");
}

void Record::add(const std::string& label, const nlohmann::json& value) {
  if (!values_.contains(label)) {
    values_[label] = value;
    return;
  }
  nlohmann::json& list = values_[label];
  if (!list.is_array()) list = is_blank(list) ? nlohmann::json::array() : nlohmann::json::array({list});
  if (!is_blank(value)) list.push_back(value);
}

bool Record::has(const Column& column) const {
  return std::ranges::any_of(column.labels,
                             [&](const std::string& label) { return values_.contains(label); });
}

nlohmann::json Record::take(const Column& column) {
  for (const std::string& label : column.labels) {
    const auto found = values_.find(label);
    if (found == values_.end() || is_blank(*found)) continue;
    nlohmann::json value = std::move(*found);
    values_.erase(found);
    return value;
  }
  return nullptr;
}

std::string Record::take_text(const Column& column) {
  const nlohmann::json value = take(column);
  return value.is_null() ? "" : text_in(value);
}

std::vector<std::string> Record::labels_left() const {
  std::vector<std::string> labels;
  for (const auto& [label, value] : values_.items()) {
    if (!is_blank(value)) labels.push_back(label);
  }
  return labels;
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

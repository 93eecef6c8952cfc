#include "text/datasets/published_rows.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "text/unicode.h"

namespace kgtrain {
namespace {

using nlohmann::json;

// Null if there is none. As in a header, case and punctuation do not count.
json* member_labelled(json& object, std::string_view label) {
  if (!object.is_object()) return nullptr;
  for (auto member = object.begin(); member != object.end(); ++member) {
    if (label_of(member.key()) == label) return &*member;
  }
  return nullptr;
}

// One key's values from a list of objects, or from an object of lists as Hugging Face turns it.
json values_of(json& nested, std::string_view label) {
  if (const json* list = member_labelled(nested, label)) return *list;
  json values = json::array();
  bool any_has_it = false;
  for (std::size_t index = 0; nested.is_array() && index < nested.size(); ++index) {
    const json* value = member_labelled(nested[index], label);
    any_has_it = any_has_it || value != nullptr;
    values.push_back(value == nullptr || value->is_null() ? json("") : *value);
  }
  return any_has_it ? values : json();
}

// GEM's `target` is only one of its `references`, and in a training split there are none.
void gather_references(json& row) {
  json* references = member_labelled(row, "references");
  if (references == nullptr || !references->is_array() || references->empty()) return;
  json* target = member_labelled(row, "target");
  if (target == nullptr || !target->is_string()) return;
  const std::string text = composed(on_one_line(target->get_ref<const std::string&>()));
  const auto is_the_target = [&](const json& one) {
    return one.is_string() && composed(on_one_line(one.get_ref<const std::string&>())) == text;
  };
  if (!text.empty() && std::none_of(references->begin(), references->end(), is_the_target))
    references->insert(references->begin(), *target);
  *target = nullptr;
}

void gather_triples(json& row) {
  if (member_labelled(row, "triples") || member_labelled(row, "tripleset") || member_labelled(row, "triple"))
    return;
  json triples = json::array();
  if (json* sets = member_labelled(row, "modifiedtriplesets")) {
    for (const json& set : values_of(*sets, "mtripleset"))
      std::ranges::copy(set, std::back_inserter(triples));
    *sets = nullptr;
  } else if (json* input = member_labelled(row, "input"); input != nullptr && input->is_array()) {
    triples = std::exchange(*input, nullptr);
  }
  if (!triples.empty()) row["triples"] = std::move(triples);
}

void gather_texts(json& row) {
  for (const char* label : {"annotations", "lex"}) {
    json* nested = member_labelled(row, label);
    if (nested == nullptr) continue;
    json texts = values_of(*nested, "text"), languages = values_of(*nested, "lang");
    const auto has_texts = [&](const std::string& name) { return member_labelled(row, name) != nullptr; };
    if (texts.empty() || std::ranges::any_of(kTextColumn.labels, has_texts)) continue;
    *nested = nullptr;
    row["texts"] = std::move(texts);
    if (!languages.empty()) row["lang"] = std::move(languages);
  }
}

}  // namespace

void flatten_published_row(json& row) {
  // All that is rewritten is nested.
  if (std::none_of(row.begin(), row.end(), [](const json& value) { return value.is_structured(); })) return;
  gather_references(row);
  gather_triples(row);
  gather_texts(row);
}

}  // namespace kgtrain

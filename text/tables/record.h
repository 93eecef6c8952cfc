#pragma once

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/tables/delimited.h"

namespace kgtrain {

// A column's name or a JSON key, without case, punctuation or a number at its end: "Concept_1" is "concept".
std::string label_of(std::string_view name);

// The labels that a column may have, in order of preference.
struct Column {
  std::vector<std::string> labels;

  bool is_named(std::string_view name) const;
  // Where it is among a table's labels.
  std::optional<std::size_t> place_in(const std::vector<std::string>& table) const;
};

inline const Column kHeadColumn{{"head", "subject", "headentity", "subj", "source", "start", "from"}};
inline const Column kRelationColumn{
    {"relation", "predicate", "property", "relationship", "rel", "pred", "type", "label"}};
inline const Column kTailColumn{{"tail", "object", "tailentity", "obj", "target", "end", "to"}};
inline const Column kTextColumn{
    {"target", "scene", "texts", "text", "sentence", "sentences", "output", "reference", "references"}};

// A table's row or a JSON object. Fields with one label make a list. Every fault is a BadLine.
class Record {
 public:
  Record() = default;
  Record(const std::vector<std::string>& labels, const Fields& fields);
  explicit Record(const nlohmann::json& object);
  static Record from_json_line(std::string_view line);

  bool has(const Column& column) const;
  // Removes the column's value and returns it; null if it is absent or blank.
  nlohmann::json take(const Column& column);
  // The same for one string or number; "" if there is none.
  std::string take_text(const Column& column);
  // Those whose values have not been taken.
  std::vector<std::string> labels_left() const;

 private:
  void add(const std::string& label, const nlohmann::json& value);

  nlohmann::json values_ = nlohmann::json::object();
};

// A string or a number, trimmed, on one line and with its accents composed.
std::string text_in(const nlohmann::json& value);
// The same for a list of them; a lone value is a list of one, and null of none.
std::vector<std::string> texts_in(const nlohmann::json& value);

}  // namespace kgtrain

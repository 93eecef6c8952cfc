#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "text/tables/layout.h"

namespace kgtrain {

// The values of a table's row or a JSON object, by role. Every fault is a BadLine.
class Record {
 public:
  Record() = default;
  Record(const TableLayout& layout, const Fields& fields);

  // Values of one role make a list.
  void add(const std::string& role, const std::string& name, nlohmann::json value);
  bool has(const Column& column) const { return values_.contains(column.role); }
  // Removes the column's value and returns it; null if it is absent or blank.
  nlohmann::json take(const Column& column);
  // The same for one string or number; "" if there is none.
  std::string take_text(const Column& column);
  // Of the values that have not been taken.
  std::vector<std::string> names_left() const;

 private:
  nlohmann::json values_ = nlohmann::json::object();
  std::vector<std::string> unread_;
};

// Makes records of JSON objects, whose keys are read as a header's names are.
class JsonRecords {
 public:
  explicit JsonRecords(TableLayout layout) : layout_(std::move(layout)) {}

  Record from_object(nlohmann::json object);
  // An object that lacks a role is a BadLine.
  Record from_line(std::string_view line);
  // With the last object's keys and their roles.
  const TableLayout& layout() const { return layout_; }

 private:
  TableLayout layout_;
};

// A string or a number, trimmed, on one line and with its accents composed.
std::string text_in(const nlohmann::json& value);
// The same for a list of them; a lone value is a list of one, and null of none.
std::vector<std::string> texts_in(const nlohmann::json& value);

}  // namespace kgtrain

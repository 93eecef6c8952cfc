#pragma once

#include <functional>
#include <string_view>

#include "base/io/text_input.h"

namespace kgtrain {

struct LabelRow {
  std::string_view id;
  std::string_view label;
  std::string_view language;  // May be empty.
  bool is_shortened = false;  // The id has lost its prefix, so a row that gives it so outranks this.
};

// Reads a table or JSON Lines of id, label and perhaps language.
void read_label_table(LineReader lines, const std::function<void(const LabelRow&)>& use);

}  // namespace kgtrain

#pragma once

#include <cstdint>
#include <string_view>

#include "text/tables/columns.h"
#include "text/tables/sampled_file.h"

namespace kgtrain {

// Whether the text is a sentence, as opposed to a name or a concept.
bool looks_like_sentence(std::string_view text);

enum class HeaderSigns : std::uint8_t { kNone, kSlight, kClear };

// How much the first of `rows` looks like the names of the columns below it.
HeaderSigns header_signs(SampledFile::Rows rows, const TableKind& kind, char separator);

// Whether a row below has this field of the first, but for case and a number at its end.
bool recurs(SampledFile::Rows rows, std::size_t place);

}  // namespace kgtrain

#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace kgtrain {

enum class LineEnds {
  kChecked,  // As kParagraphs, but a file that looks wrapped, or like anything but plain text, is refused.
  kParagraphs,
  kWrapped,  // They are spaces, and a blank line ends a paragraph.
};

// Streams a file of plain text, or all that are in a folder and not hidden, in the order of their names.
// A paragraph is not empty, and has single spaces between its words.
void for_each_paragraph(const std::filesystem::path& path, LineEnds line_ends,
                        const std::function<void(std::string_view)>& visit);

}  // namespace kgtrain

#include "text/corpus/paragraphs.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "base/io/text_input.h"
#include "text/corpus/segments.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

using Visit = std::function<void(std::string_view)>;

constexpr std::int64_t kLinesChecked = 1000;
// Wrapped text may have no blank lines; past this size, a line that ends a sentence ends the paragraph.
constexpr std::size_t kLongParagraphBytes = 1 << 16;

void refuse_markup(std::string_view first_line, const Location& where) {
  const fs::path name = where.file.extension() == ".gz" ? where.file.stem() : where.file;
  const std::string extension = lower_case(name.extension().string());
  const bool is_table = extension == ".csv" || extension == ".tsv";
  if (!is_table && !first_line.starts_with('{') && !first_line.starts_with('<') && extension != ".json")
    return;
  throw InputError(
      {where, fmt::format("this looks like {}, not plain text", is_table ? "a table" : "JSON or markup"),
       "save the text alone, or set `lines: whole` to read it as it is"});
}

// Wrapped lines would otherwise be mined as sentences, and the model would learn to write fragments.
void require_whole_lines(const fs::path& file) {
  LineReader lines(file);
  std::int64_t count = 0;
  std::vector<Location> continued;
  bool is_open = false;
  for (std::string line; count < kLinesChecked && lines.next(line);) {
    const std::string_view text = trimmed(line);
    const bool was_open = std::exchange(is_open, !text.empty() && !ends_sentence(text));
    if (text.empty()) continue;
    if (++count == 1) refuse_markup(text, lines.location());
    if (was_open && characters(text.substr(0, 4)).front().is_lower()) continued.push_back(lines.location());
  }
  if (5 * std::ssize(continued) <= count) return;
  throw InputError({continued.front(),
                    fmt::format("this line seems to continue the one before it, as do {} of the first {}",
                                continued.size(), count),
                    "set `lines: wrapped` if sentences run across lines, or `lines: whole` if they do not"});
}

void read_paragraphs(const fs::path& file, LineEnds line_ends, const Visit& visit) {
  if (line_ends == LineEnds::kChecked) require_whole_lines(file);
  LineReader lines(file);
  std::string paragraph;
  for (std::string line; lines.next(line);) {
    const std::string text = on_one_line(line);
    if (!paragraph.empty() && !text.empty()) paragraph += ' ';
    paragraph += text;
    if (paragraph.size() > kMaxLineBytes) {
      throw InputError({lines.location(), "no blank line or full stop ends a line within 16 MiB",
                        "set `lines: whole` if each line is a sentence"});
    }
    const bool ends = line_ends != LineEnds::kWrapped || text.empty() ||
                      (paragraph.size() > kLongParagraphBytes && ends_sentence(text));
    if (ends && !paragraph.empty()) visit(std::exchange(paragraph, {}));
  }
  if (!paragraph.empty()) visit(paragraph);
}

}  // namespace

void for_each_paragraph(const fs::path& path, LineEnds line_ends, const Visit& visit) {
  if (!fs::is_directory(path)) return read_paragraphs(path, line_ends, visit);
  for (const fs::path& entry : std::set<fs::path>(fs::directory_iterator(path), fs::directory_iterator())) {
    if (!entry.filename().string().starts_with('.')) for_each_paragraph(entry, line_ends, visit);
  }
}

}  // namespace kgtrain

#include "text/lines.h"

#include "base/io/text_input.h"
#include "text/unicode.h"

namespace kgtrain {

std::vector<std::string> read_lines(const std::filesystem::path& file) {
  std::vector<std::string> lines;
  LineReader reader(file);
  for (std::string line; reader.next(line);) lines.push_back(composed(trimmed(line)));
  return lines;
}

}  // namespace kgtrain

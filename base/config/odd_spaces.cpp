#include "base/config/odd_spaces.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace kgtrain {
namespace {

struct OddSpace {
  std::string_view bytes;
  const char* name;
};

constexpr std::array<OddSpace, 9> kOddSpaces{{{"\u00a0", "a no-break space (U+00A0)"},
                                              {"\u2002", "an en space (U+2002)"},
                                              {"\u2003", "an em space (U+2003)"},
                                              {"\u2007", "a figure space (U+2007)"},
                                              {"\u2009", "a thin space (U+2009)"},
                                              {"\u200b", "a zero-width space (U+200B)"},
                                              {"\u202f", "a narrow no-break space (U+202F)"},
                                              {"\u3000", "an ideographic space (U+3000)"},
                                              {"\ufeff", "a zero-width no-break space (U+FEFF)"}}};

}  // namespace

bool has_odd_space_as_syntax(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t-"), text.size()));
  for (const auto& [bytes, name] : kOddSpaces) {
    for (std::size_t at = text.find(bytes); at != std::string_view::npos; at = text.find(bytes, at + 1)) {
      const std::size_t next = text.find_first_not_of(' ', at + bytes.size());
      if (at == 0 || text[at - 1] == ':' || next == std::string_view::npos || text[next] == ':' ||
          text[next] == '#')
        return true;
    }
  }
  return false;
}

void reject_odd_spaces(std::string_view text, const Location& where) {
  for (const auto& [bytes, name] : kOddSpaces) {
    if (text.find(bytes) == std::string_view::npos) continue;
    throw InputError({where, fmt::format("there is {}, which YAML does not take for a space", name),
                      "type an ordinary space instead, or quote a value that needs it"});
  }
}

}  // namespace kgtrain

#pragma once

#include <string>
#include <string_view>

#include "text/triples/triple.h"

namespace kgtrain {

// T5's vocabulary lacks most accented letters, so the realizer reads and writes ASCII. Other scripts are
// transliterated; signs with no ASCII form, such as emoji, are left out.
std::string fold_to_ascii(std::string_view text);

// Gives the subjects and objects in a generated text the spelling that they have in `triples`.
std::string restore_spelling(std::string_view text, const Triples& triples);

}  // namespace kgtrain

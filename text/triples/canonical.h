#pragma once

#include <string>
#include <string_view>

#include "text/triples/triple.h"

namespace kgtrain {

// In Latin letters without accents. What has no such form stays.
std::string transliterated(const std::string& text);

// P²'s folding, for comparing names and for the models of version 0.1. Signs with no ASCII form, such as ≤
// and emoji, are left out.
std::string fold_to_ascii(std::string_view text);

// Gives the subjects and objects in a folded text the spelling that they have in `triples`.
std::string restore_spelling(std::string_view text, const Triples& triples);

}  // namespace kgtrain

#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>

#include "text/triples/triple.h"

namespace kgtrain {

// What comes before a subject, a predicate and an object.
inline constexpr std::array<std::string_view, 3> kTripleMarkers{"<H>", "<R>", "<T>"};

// The subject, predicate and object as a text would have them.
std::array<std::string, 3> words_of(const Triple& triple);

// "Graph to Text: <H> s <R> p <T> o ...", with each of s, p and o passed through `spell`, if there is one.
std::string linearise(const Triples& triples, const std::function<std::string(std::string_view)>& spell = {});

}  // namespace kgtrain

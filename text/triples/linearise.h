#pragma once

#include <string>

#include "text/triples/triple.h"

namespace kgtrain {

// The realizer's input for triples in planned order, folded to ASCII: "Graph to Text: <H> s <R> p <T> o ...".
std::string linearise(const Triples& triples);

}  // namespace kgtrain

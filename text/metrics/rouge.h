#pragma once

#include <string>
#include <string_view>

#include "text/metrics/words.h"

namespace kgtrain {

// The runs of ASCII letters and digits, in lower case. Those of over three letters are stemmed.
Words rouge_words(std::string_view text);

// CommonGen's script, made for news headlines, masks the digit 1 and spells out brackets that stand alone.
std::string as_official_prediction(std::string_view text);

int common_subsequence_length(const Words& prediction, const Words& reference);

// The F1 of shared bigrams, and of the longest common subsequence.
double rouge_2(const Words& prediction, const Words& reference);
double rouge_l(const Words& prediction, const Words& reference);

}  // namespace kgtrain

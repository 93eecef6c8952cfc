#pragma once

#include <vector>

#include "kg_partition/grounding/lexicon.h"
#include "text/datasets/commongen.h"
#include "text/datasets/commonsenseqa.h"

namespace kgtrain {

// A set for each choice of each question: the question's topic, the lemmas of its first four nouns and verbs,
// and every word of the choice.
std::vector<ConceptSet> question_concepts(const std::vector<Question>& questions, const Lexicon& lexicon);

}  // namespace kgtrain

#pragma once

#include <vector>

#include "text/datasets/commongen.h"
#include "text/datasets/webnlg.h"
#include "text/triples/spelling.h"

namespace kgtrain {

// Warns of the names and texts of a file that cannot come back from a model. Where all can, it counts the
// characters that the tokenizer lacks.
void report_spelling(SpellingScheme scheme, const Tokenizer& tokenizer,
                     const std::vector<GraphEntry>& graphs);
void report_spelling(SpellingScheme scheme, const Tokenizer& tokenizer, const std::vector<ConceptSet>& sets);

}  // namespace kgtrain

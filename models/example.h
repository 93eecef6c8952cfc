#pragma once

#include <cstdint>
#include <vector>

#include "kernels/row_span.h"
#include "kg_partition/grounding/grounded_set.h"
#include "text/tokenizers/tokenizer.h"

namespace kgtrain {

struct ConceptMention {
  RowSpan tokens;  // Within the source; not empty.
  std::int64_t entity = kNoVector;
  std::vector<Neighbour> neighbours;
};

struct Example {
  TokenIds source;
  TokenIds target;  // The labels, with the end token; empty for an input to generate from.
  std::vector<ConceptMention> concepts;  // KG-BART's; at least one.
  bool with_neighbours = true;           // False in pretraining, which skips the neighbours' attention.
};

}  // namespace kgtrain

#pragma once

#include <functional>
#include <vector>

#include "inference/generation.h"
#include "inference/generation_request.h"
#include "inference/search/required_words.h"
#include "models/example_encoder.h"

namespace kgtrain {

// Plain search mostly finds complete texts by itself. This keeps those, and runs constrained search on the
// other inputs. Collective.
struct Completion {
  using Search =
      std::function<std::vector<Generation>(const std::vector<Example>&, const std::vector<RequiredWords>&)>;

  // Each takes the plain search's generations, with all their beams.
  void of_concepts(const std::vector<ConceptSet>& sets, std::vector<Generation>& generations) const;
  void of_values(const std::vector<GraphEntry>& graphs, std::vector<Generation>& generations) const;

  const Architecture& model;
  const Tokenizer& tokenizer;
  const ExampleEncoder& encoder;
  const std::vector<bool>& ends_word;
  const std::vector<Example>& examples;
  const GenerationRequest& request;
  std::int64_t most_tokens;
  Search search;
};

}  // namespace kgtrain

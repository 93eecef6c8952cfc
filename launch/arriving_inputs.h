#pragma once

#include <functional>
#include <vector>

#include "text/datasets/read_options.h"

namespace kgtrain {

// Hands the inputs on standard input to `answer`, in order, each once it is whole. The usual reader reads
// all that has come each time, so the inputs are those that a file would give. `answer` may be given none.
// An Input is a ConceptSet or a GraphEntry.
template <class Input>
void answer_arriving_inputs(const ReadOptions& options,
                            const std::function<void(std::vector<Input>)>& answer);

}  // namespace kgtrain

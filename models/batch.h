#pragma once

#include <span>
#include <vector>

#include "kernels/packing.h"
#include "models/architecture.h"
#include "models/bart/concept_batch.h"
#include "models/example.h"

namespace kgtrain {

// Sequences packed one after another, on the compute device.
struct Sequences {
  Packing rows;
  Tensor ids;        // [tokens]
  Tensor positions;  // [tokens], from 0 in each sequence.
};

struct Batch {
  Sequences source;
  // What the decoder reads: its start token or, if it has no encoder, the source; then the labels but the
  // last.
  Sequences target;
  Tensor labels;      // [labels]
  Tensor label_rows;  // [labels]: the row of `target` that each follows. Undefined where those are all rows.
  ConceptBatch concepts;

  bool empty() const { return source.rows.examples() == 0; }
};

// `keys` has one for each example, or none to turn dropout off.
Sequences pack_sources(std::span<const Example> examples, const std::vector<RandomKey>& keys,
                       at::Device device);
// The concepts are left out.
Batch make_batch(std::span<const Example> examples, const Architecture& model,
                 const std::vector<RandomKey>& keys, at::Device device);

}  // namespace kgtrain

#pragma once

#include <cstdint>
#include <vector>

// Which rank writes which page of a shared file. An NFS client reads a page that it changes in part, and
// later writes it back whole, so two hosts that write in one page can wipe each other's bytes.
namespace kgtrain {

// The largest page of the usual processors. Smaller pages divide it.
constexpr std::int64_t kPageBytes = std::int64_t{1} << 16;

struct ByteRange {
  std::int64_t begin = 0;
  std::int64_t end = 0;

  std::int64_t size() const { return end - begin; }
};

// The part of a page that a rank holds, where it does not hold all of that page.
struct Seam {
  ByteRange bytes;
  int writer = 0;  // The same for every rank that holds a part of the page.
};

// The seams of a rank that holds `own`, in order. `tensors` are the places of all tensors. A page with
// anything else in it, such as HDF5's metadata, is rank 0's.
std::vector<Seam> find_seams(std::vector<ByteRange> own, std::vector<ByteRange> tensors, int ranks);

}  // namespace kgtrain

#pragma once

#include "kernels/tensor.h"

// What training does to the rows of an embedding table, all contiguous fp32 matrices.
namespace kgtrain {

// Scales each row of [rows, width] to length 1.
Tensor unit_rows(const Tensor& rows);
// Turns a gradient for unit_rows(rows) into one for `rows`, in place. Both are [rows, width].
void unit_rows_backward(const Tensor& gradient, const Tensor& rows);

// `table` is [table rows, width], `rows` is [count] and `values` is [count, width], in fp32 or bf16.
// table[rows[i]] += values[i], in the order of i on every device. Use this and the next two wherever rows may
// repeat: on CUDA, index_add and the backward of index_select add in an order that differs from run to run.
void add_to_rows(const Tensor& table, const Tensor& rows, const Tensor& values);
// table[rows] as [rows' shape..., width], recorded for backward.
Tensor gather_rows(const Tensor& table, const Tensor& rows);
// add_to_rows into a new [count, width] table of zeros, recorded for backward.
Tensor sum_into_rows(const Tensor& values, const Tensor& rows, std::int64_t count);

// table[to[i]] = table[from[i]], in fp32 or bf16. No row is in both.
void copy_rows(const Tensor& table, const Tensor& from, const Tensor& to);

struct RowUpdate {
  Tensor table;     // [table rows, width]
  Tensor squares;   // [table rows]: Adagrad's sums; undefined for plain SGD.
  Tensor rows;      // [count], distinct.
  Tensor gradient;  // [count, width], for those rows. It may be overwritten.
};

// One step on the gradient times the scalar `scale`. If that is 0 nothing changes, whatever the gradient
// holds.
void update_rows(const RowUpdate& update, const Tensor& scale, double learning_rate);

}  // namespace kgtrain

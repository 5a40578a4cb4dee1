// Infix arithmetic for operations that are a formula over others. Use it under an Untraced.
#pragma once

#include <utility>

#include "ops/elementwise.h"

namespace gs::ops {

class Expr {
 public:
  Expr(Context& context, Term term) : context_(&context), term_(std::move(term)) {}

  const Tensor& tensor() const { return term_.tensor; }

  Expr with(Binary op, const Expr& other) const {
    return {*context_, binary(*context_, op, term_, other.term_)};
  }
  Expr with(Binary op, double other) const { return with(op, constant(other)); }
  Expr mapped(Unary op) const { return {*context_, unary(*context_, op, term_.tensor)}; }
  Expr constant(double value) const { return {*context_, number(*context_, value)}; }

  // `yes` where this is true, and `no` elsewhere.
  Expr choose(const Expr& yes, const Expr& no) const {
    return {*context_, where(*context_, term_.tensor, yes.term_, no.term_)};
  }

  Expr operator-() const { return mapped(Unary::Negate); }
  Expr operator+(const auto& other) const { return with(Binary::Add, other); }
  Expr operator-(const auto& other) const { return with(Binary::Subtract, other); }
  Expr operator*(const auto& other) const { return with(Binary::Multiply, other); }
  Expr operator/(const auto& other) const { return with(Binary::Divide, other); }
  Expr operator<(const auto& other) const { return with(Binary::Less, other); }
  Expr operator>(const auto& other) const { return with(Binary::Greater, other); }

 private:
  Context* context_;
  Term term_;
};

}  // namespace gs::ops

; RUN: opt -passes=instcombine -S %s | FileCheck %s

define i32 @double(i32 %x) {
  %sum = add i32 %x, %x
  ret i32 %sum
}

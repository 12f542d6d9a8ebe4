%Pair = type { i32, i64 }
%Wide = type { i64, i64, i8 }
@text = private unnamed_addr constant [6 x i8] c"hello\00"
@table = internal constant [3 x i32] [i32 4, i32 9, i32 2]
@links = constant [2 x ptr] [ptr @text, ptr @table]
@counter = global i32 3, align 4
@spare = global %Wide zeroinitializer
declare i32 @puts(ptr) nounwind
declare void @sink(i32)

define double @scale(double %x) nounwind {
  %r = fmul double %x, 3.5
  ret double %r
}

define private i32 @hidden(i32 %a, i32 %b) noinline nounwind {
  %d = sub i32 %a, %b
  ret i32 %d
}

define i64 @pick(ptr %p, i32 %i, i32 %j) nounwind {
entry:
  %said = call i32 @puts(ptr @text)
  switch i32 %i, label %rest [ i32 0, label %zero
                               i32 1, label %one
                               i32 2, label %two
                               i32 3, label %three
                               i32 4, label %four ]
zero:
  call void @sink(i32 50)
  br label %rest
one:
  %h = call i32 @hidden(i32 %i, i32 %j)
  call void @sink(i32 %h)
  br label %rest
two:
  store i32 7, ptr @counter
  br label %rest
three:
  call void @sink(i32 70)
  br label %rest
four:
  store i32 9, ptr @counter
  br label %rest
rest:
  %at = getelementptr [3 x i32], ptr @table, i32 0, i32 %j
  %entry.value = load i32, ptr %at, !range !1, !tbaa !2
  %is = icmp sgt i32 %entry.value, 5
  br i1 %is, label %field, label %none, !prof !0
field:
  %second = getelementptr { i8, %Pair, i8 }, ptr %p, i64 0, i32 2
  %value = load i64, ptr %second
  ret i64 %value
none:
  ret i64 11
}

define i32 @sum(i32 %n) nounwind {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %k, 2
  call void @sink(i32 %k)
  %done = icmp sgt i32 %next, 100
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %k
}

!0 = !{!"branch_weights", i32 1, i32 99}
!1 = !{i32 0, i32 10}
!2 = !{!3, !3, i64 0}
!3 = !{!"int", !4}
!4 = !{!"root"}

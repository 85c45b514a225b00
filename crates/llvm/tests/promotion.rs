//! Modules before and after promotion.

use plaice_llvm::promote;

/// Lines that start with `-` are only in the input, and those with `+` only in the output.
#[track_caller]
fn promotes(diff: &str) {
    let without = |other: char| -> String {
        diff.lines()
            .filter(|line| !line.starts_with(other))
            .flat_map(|line| [line.trim_start_matches(['-', '+']), "\n"])
            .collect()
    };
    let (before, after) = (without('+'), without('-'));
    assert_eq!(promote(&before).unwrap(), after);
    assert_eq!(promote(&after).unwrap(), after, "a second promotion");
    let saved_otherwise = |text: &str| text.trim_end().replace('\n', "\r\n");
    assert_eq!(promote(&format!("\u{FEFF}{}", saved_otherwise(&before))).unwrap().trim_end(), saved_otherwise(&after));
}

#[test]
fn a_loop() {
    promotes(
        "define i32 @f(i32 %n) {
entry:
-  %i = alloca i32, align 4 ; the counter
-  store i32 0, ptr %i, align 4, !tbaa !0
  br label %head
head:
+  %i.1 = phi i32 [ 0, %entry ], [ %i.0, %head ]
-  %old = load atomic i32,
-     ptr %i seq_cst, align 4
-  %i.0 = add nsw i32 %old, 1
+  %i.0 = add nsw i32 %i.1, 1
-  store i32 %i.0, ptr %i
  %more = icmp slt i32 %i.0, %n
  br i1 %more, label %head, label %done
done:
-  ret i32 %old
+  ret i32 %i.1
}",
    );
}

#[test]
fn implicit_numbers_are_written_out_and_a_type_is_no_value() {
    promotes(
        "%3 = type { i32 }
define i32 @f(i1, ptr) {
-  %3 = alloca ptr
-  store ptr null, ptr %3
-  call i32 @g()
+  %4 = call i32 @g()
  call void @h()
  br i1 %0, label %5, label %9
+5:
-  store ptr %1, ptr %3
  br label %9
9:
+  %phi.0 = phi ptr [ null, %2 ], [ %1, %5 ]
-  load ptr, ptr %3
-  %11 = load %3, ptr %10
+  %11 = load %3, ptr %phi.0
-  call %3 (ptr, ...) %10(ptr byval(%3) align 4 %10, %3 %11)
+  %12 = call %3 (ptr, ...) %phi.0(ptr byval(%3) align 4 %phi.0, %3 %11)
  ret i32 %4
}",
    );
}

#[test]
fn quoted_names_and_duplicate_edges() {
    promotes(
        r#"define i8 @f(i8 %x) {
"the start":
-  %"a\20b" = alloca i8
-  store i8 1, ptr %"a b"
  switch i8 %x, label %set [
    i8 0, label %"join"
    i8 1, label %join
  ]
set:
-  store i8 2, ptr %"\61 b"
  br label %join
dead:
  br label %join
join:
+  %"a\20b.0" = phi i8 [ 1, %"the start" ], [ 1, %"the start" ], [ 2, %set ], [ undef, %dead ]
-  %v = load i8, ptr %"a b"
-  ret i8 %v
+  ret i8 %"a\20b.0"
}"#,
    );
}

#[test]
fn undefined_is_folded_only_into_what_is_no_poison() {
    let merging = |value: &str, phi: &str, result: &str| {
        promotes(&format!(
            "define i8 @f(i1 %c, i8 %any, i8 noundef %sure) {{\n-  %a = alloca i8\n  br i1 %c, label %set, label %join\n\
             set:\n-  store i8 {value}, ptr %a\n  br label %join\njoin:\n{phi}-  %v = load i8, ptr %a\n-  ret i8 %v\n+  ret i8 {result}\n}}"
        ));
    };
    merging("%any", "+  %a.0 = phi i8 [ undef, %0 ], [ %any, %set ]\n", "%a.0");
    merging("%sure", "", "%sure");
    merging("7", "", "7");
    merging("poison", "", "undef");
}

#[test]
fn what_stays_in_memory() {
    for line in [
        "store volatile i32 1, ptr %a",
        "%v = load i16, ptr %a",
        "store ptr %a, ptr @g",
        "store ptr %a, ptr %a",
        "call void @g(ptr %a)",
        "call void @g() [ \"deopt\"(ptr %a) ]",
        "%v = atomicrmw add ptr %a, i32 1 monotonic",
        "%p = getelementptr i8, ptr %a, i64 1",
        "%p = bitcast ptr %a to ptr\n  store i32 1, ptr %p",
    ] {
        promotes(&format!(
            "define void @f() {{\n  %a = alloca i32\n  {line}\n  br label %b\nb:\n  %late = alloca i32\n  ret void\n}}"
        ));
    }
}

#[test]
fn optnone() {
    promotes(
        "define void @inline() noinline optnone { %a = alloca i8 ret void }
define void @grouped() #1 { %a = alloca i8 ret void }
-define void @other() #0 { %a = alloca i8 ret void }
+define void @other() #0 {  ret void }
attributes #0 = { \"optnone\" }
attributes #1 = { noinline
  optnone }",
    );
}

#[test]
fn a_fixpoint_with_markers_and_assumptions() {
    promotes(
        r#"define { i8, i8 } @f() {
-  %a = alloca {i8,i8}
-  %p = alloca i8*
-  %first = getelementptr inbounds { i8, i8 }, ptr %a, i32 0, i32 0
-  call void @llvm.lifetime.start.p0(i64 2, ptr %first)
-  store ptr %a, ptr %p
-  %q = load ptr, ptr %p
-  store { i8, i8 } { i8 1, i8 2 }, ptr %q
-  call void @llvm.assume(i1 true) [ "nonnull"(ptr @f), "align"(ptr %q, i64 2) ]
+  call void @llvm.assume(i1 true) [ "nonnull"(ptr @f), "ignore"(ptr poison, i64 2) ]
-  %v = load { i8, i8 }, ptr %a
-  call void @llvm.lifetime.end.p0(ptr %a)
-  ret { i8, i8 } %v
+  ret { i8, i8 } { i8 1, i8 2 }
-  uselistorder ptr %a, { 1, 0, 2 }
}
-uselistorder ptr @f, { 1, 0 }"#,
    );
}

#[test]
fn exceptional_and_indirect_edges() {
    promotes(
        r#"define i8 @f(ptr %to) personality ptr @p {
start:
-  %a = alloca i8
-  store i8 0, ptr %a
  invoke void @g() #0
      to label %asm unwind label %switch
asm:
-  store i8 1, ptr %a
  callbr void asm "", "!i"() to label %again [label %end]
again:
-  store i8 2, ptr %a
  invoke void @g() to label %jump unwind label %switch
jump:
  indirectbr ptr blockaddress(@f, %end), [label %end]
switch:
+  %a.0 = phi i8 [ 0, %start ], [ 2, %again ]
  %s = catchswitch within none [label %catch] unwind label %cleanup
catch:
  %pad = catchpad within %s [ptr null, i32 64, ptr null]
  catchret from %pad to label %end
cleanup:
  %c = cleanuppad within none []
  cleanupret from %c unwind to caller
end:
+  %a.1 = phi i8 [ 1, %asm ], [ 2, %jump ], [ %a.0, %catch ]
-  %v = load i8, ptr %a
-  ret i8 %v
+  ret i8 %a.1
}"#,
    );
}

#[test]
fn debug_records() {
    promotes(
        "define void @f(i8 %x) personality ptr @p {
start:
-  %a = alloca i8
-  %array = alloca i8, i8 %x
-    #dbg_declare(ptr %a, !1, !DIExpression(), !2)
-    #dbg_declare(ptr %array, !3, !4, !2)
-    #dbg_value(!DIArgList(ptr %a, i8 %x), !5, !DIExpression(), !2)
+    #dbg_value(!DIArgList(ptr poison, i8 %x), !5, !DIExpression(), !2)
-  store i8 %x, ptr %a
+    #dbg_value(i8 %x, !1, !DIExpression(), !2)
-  store i8 %x, ptr %array
+    #dbg_value(i8 poison, !3, !4, !2)
  invoke void @g() to label %next unwind label %pad
next:
-  store i8 1, ptr %a, !DIAssignID !6
-    #dbg_assign(i8 1, !7, !DIExpression(), !6, ptr %a, !DIExpression(), !2)
+    #dbg_value(i8 1, !1, !DIExpression(), !2)
+    #dbg_value(i8 1, !7, !DIExpression(), !2)
  invoke void @g() to label %next unwind label %pad
pad:
+  %a.0 = phi i8 [ %x, %start ], [ 1, %next ]
  %e = landingpad { ptr, i32 }
      cleanup
      catch ptr null
+    #dbg_value(i8 %a.0, !1, !DIExpression(), !2)
-  %v = load i8, ptr %a
  resume { ptr, i32 } %e
}
!4 = !DIExpression()",
    );
}

#[test]
fn debug_intrinsics() {
    promotes(
        "define void @f(ptr %x) {
-  %a = alloca ptr
-  store ptr %x, ptr %a
-  call void @llvm.dbg.declare(metadata ptr %a, metadata !1, metadata !DIExpression(DW_OP_deref)), !dbg !2
-  tail call void @llvm.dbg.declare(metadata ptr %a, metadata !3, metadata !4) #0, !dbg !2
+  call void @llvm.dbg.value(metadata ptr %x, metadata !1, metadata !DIExpression(DW_OP_deref)), !dbg !2
+  call void @llvm.dbg.value(metadata ptr poison, metadata !3, metadata !4), !dbg !2
  ret void
}
declare void @llvm.dbg.value(metadata, metadata, metadata)
!4 = !DIExpression(DW_OP_deref, DW_OP_plus_uconst, 2)",
    );
    let undeclared = "define void @f() {\n %a = alloca i8\n store i8 0, ptr %a\n call void @llvm.dbg.declare(metadata ptr %a, metadata !1, metadata !2), !dbg !3\n ret void\n}";
    assert!(promote(undeclared).unwrap().ends_with("}\ndeclare void @llvm.dbg.value(metadata, metadata, metadata)\n"));
}

#[test]
fn all_else_is_copied() {
    promotes(
        r#"; ModuleID = 'a'
source_filename = "a;b"
target triple = "x86_64"
module asm "define"
$"a b" = comdat any
%T = type opaque
@s = private constant [3 x i8] c"}\22
", comdat($"a b"),
  align 1
declare !dbg !1 void
@g(ptr captures(none), ...) #0
  nounwind
define <2 x i8> @f(target("a", i8) %t, <vscale x 1 x ptr addrspace(1)> %v) prefix { i8 } { i8 1 } !prof !{!"a"} {
  /* define } */ fence syncscope("a") acquire
  %c = cmpxchg weak ptr @s, i8 0, i8 1 acq_rel monotonic, align 1
  %e = extractvalue { i8, i1 } %c, 0, !a !{}
  %f = fcmp fast true double 1.0e+10, 0x7FF0000000000000
  %g = va_arg ptr getelementptr inbounds inrange(-1, 1) (i8, ptr @s, i64 1), i8
  musttail call fastcc noundef range(i8 0, 2) i8 no_cfi @g(ptr nonnull dereferenceable(1) @s, ...) nounwind "a"="b"
  ret <2 x i8> splat (i8 1)
}
!a = !{!0}
!0 = distinct !DIThing(flags: A | B, name: "x")
^0 = module: (path: "a", hash: (0, 0))"#,
    );
}

#[test]
fn a_function_with_nothing_to_promote_leaves_nothing_behind() {
    promotes(
        "define void @f(ptr, ptr, ptr, ptr) {
  %view = getelementptr i8, ptr %3, i32 0
  ret void
}
define void @g() {
-  %a = alloca i8
  ret void
}",
    );
}

#[test]
fn one_endless_line() {
    let text = format!("define void @f() {{ %a = alloca i8 {} ret void }}", "store i8 0, ptr %a  ".repeat(300_000));
    assert!(promote(&text).unwrap().split_whitespace().eq("define void @f() { ret void }".split(' ')));
}

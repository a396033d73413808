//! Each mistake that the compiler catches, with its message.
//!
//! After a change to a message, run with `TRYBUILD=overwrite` and read the difference.

#[test]
fn mistakes_fail_with_messages_that_say_the_fix() {
    trybuild::TestCases::new().compile_fail("compile_fail/*.rs");
}

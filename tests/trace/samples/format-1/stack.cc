TEST(Small, works) { EXPECT_EQ(pushed(1).pop(), 1); }
TEST(Large, works) { EXPECT_EQ(filled().size(), limit); }

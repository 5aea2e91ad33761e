import { testLessons } from './support';

testLessons(2, 4);

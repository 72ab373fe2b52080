import type { Language } from './language.ts';

const chinese: Language = {
  answer: '答案, 答',
  option: '选项, 選項, 项',
  result: '结果, 結果',
  correct: '正确, 正確, 正确的, 正確的, 对的, 最佳',
  wrong: '错误, 錯誤, 不正确, 不对, 错的, 不符合',
  final: '最终, 最終, 最后',
  is: '是, 为, 為, 应该是, 应为, 应是, 就是, 等于, 选, 選',
  choose: '故选, 故選, 我选, 我選, 我选择, 应选, 应该选, 所以选, 因此选, 本题选',
  itIs: '应该是, 选, 选择',
  filler: '大约, 约, 約, 可能',
  therefore: '所以, 因此, 故, 综上, 一共, 总共',
  because: '因为, 因為, 由于',
  but: '但, 而是',
  and: '和, 与, 及, 、',
  or: '或, 或者, 还是',
  not: '不是, 不选, 排除, 并非',
  suppose: '如果, 假设',
  bound: '至少, 最多, 大于, 小于, 超过',
  boundAfter: '以上, 以下',
  upTo: '到, 至',
  wait: '等等, 抱歉, 其实',
  retract: '不对, 我错了, 更正',
  check: '验证, 检验, 验算',
  refuse: '不知道, 无法, 無法, 不确定, 不能确定, 不清楚',
  newTurn: '问题, 問題, 题目, 问, 用户',
  minus: '负, 負, 零下',
  ordinals: '第一个, 第二个, 第三个, 第四个, 第五个',
};

const japanese: Language = {
  answer: '答え, 正解, 解答, 回答, 正答',
  option: '選択肢',
  correct: '正しい',
  wrong: '誤り, 間違い, 不正解, ではありません, ではない, ではなく',
  is: 'は, が',
  filler: 'およそ',
  closer: 'です, である, だと思います, になります, となります, でしょう',
  therefore: 'したがって, よって, つまり',
  because: 'なぜなら',
  and: 'と',
  or: 'または, か',
  refuse: 'わかりません, 分かりません, できません',
  newTurn: '質問, 問',
  minus: 'マイナス',
};

const korean: Language = {
  answer: '정답, 답변, 답',
  option: '선택지, 보기',
  result: '결과',
  wrong: '아닙니다, 아니다, 아니라, 오답',
  final: '최종',
  is: '은, 는, 이, 가',
  filler: '약',
  closer: '입니다, 이다, 이에요, 예요',
  therefore: '따라서, 그러므로',
  or: '또는, 혹은',
  boundAfter: '이상, 이하',
  refuse: '모르겠, 모릅니다, 수 없, 죄송',
  newTurn: '질문, 문제',
};

const arabic: Language = {
  answer: 'الإجابة, إجابة, الجواب, جواب, الإجابه, إجابتي, فالإجابة, فالجواب, والإجابة, والجواب',
  option: 'الخيار, خيار, الاختيار, الحرف, البديل',
  result: 'الناتج, النتيجة, المجموع, الحل',
  correct: 'الصحيحة, الصحيح, صحيح, صحيحة, الأصح, الأنسب',
  wrong: 'خطأ, خاطئ, خاطئة, غير صحيح, غير صحيحة',
  final: 'النهائية, النهائي',
  is: 'هي, هو, يساوي, تساوي, تكون',
  about: 'على, عن, لهذا',
  choose: 'أختار, سأختار',
  itIs: 'أنها, أنه',
  filler: 'حوالي, تقريبا',
  therefore: 'إذن, لذلك, بالتالي, وبالتالي, لذا',
  because: 'لأن, لأنها, لأنه, حيث',
  but: 'لكن, ولكن, بل',
  and: 'و, ولا',
  or: 'أو, أم',
  not: 'ليس, ليست, وليس, وليست',
  bound: 'أكثر من, أقل من, أكبر من, أصغر من, بين, على الأقل',
  boundAfter: 'على الأقل, أو أكثر',
  upTo: 'إلى',
  wait: 'لا, عفوا, انتظر, مهلا',
  retract: 'هذا خطأ, أخطأت',
  check: 'للتحقق, للتأكد',
  refuse: 'لا أعرف, لا أعلم, لا أستطيع, لا يمكن, لا يمكنني, لا أدري, آسف, لست متأكدا',
  newTurn: 'سؤال, السؤال, س, المستخدم',
  minus: 'سالب',
  counting: 'صفر, واحد, اثنان, ثلاثة, أربعة, خمسة, ستة, سبعة, ثمانية, تسعة, عشرة',
  ordinals: 'الأول, الثاني, الثالث, الرابع, الخامس',
};

const persianAndUrdu: Language = {
  answer: 'پاسخ',
  option: 'گزینه',
  correct: 'درست',
  wrong: 'نیست, غلط',
  final: 'نهایی',
  is: 'برابر است با, برابر',
  closer: 'است, ہے, می‌باشد',
  therefore: 'بنابراین',
  or: 'یا',
  refuse: 'نمی‌دانم, نمی دانم, نمی‌توانم',
  newTurn: 'سوال, پرسش',
  minus: 'منفی',
};

const hebrew: Language = {
  answer: 'תשובה, התשובה',
  correct: 'הנכונה',
  is: 'היא, הוא',
  or: 'או',
  not: 'לא',
  refuse: 'לא יודע',
  newTurn: 'שאלה',
};

const hindi: Language = {
  answer: 'उत्तर, जवाब',
  option: 'विकल्प',
  correct: 'सही',
  wrong: 'गलत, नहीं',
  final: 'अंतिम',
  is: 'है, होगा',
  filler: 'लगभग',
  closer: 'है, हैं, होगा',
  therefore: 'इसलिए, अतः, कुल',
  because: 'क्योंकि',
  but: 'लेकिन',
  and: 'और',
  or: 'या',
  refuse: 'नहीं पता, पता नहीं, नहीं जानता, क्षमा',
  newTurn: 'प्रश्न, सवाल',
  counting: 'शून्य, एक, दो, तीन, चार, पाँच, छह, सात, आठ, नौ, दस',
};

const bengali: Language = { answer: 'উত্তর', correct: 'সঠিক', is: 'হল, হলো', or: 'অথবা', newTurn: 'প্রশ্ন' };

const thai: Language = { answer: 'คำตอบ, ตอบ', option: 'ข้อ', correct: 'ที่ถูกต้อง', is: 'คือ', or: 'หรือ', newTurn: 'คำถาม' };

const turkish: Language = {
  answer: 'cevap, yanıt, cevabı',
  option: 'seçenek, şık',
  correct: 'doğru',
  wrong: 'değil, değildir, yanlış',
  closer: "'dır, 'dir, 'dur, 'dür, 'tır, 'tir",
  or: 'veya, ya da',
  refuse: 'bilmiyorum',
  newTurn: 'soru',
  decimalComma: 'cevap',
};

const indonesian: Language = {
  answer: 'jawaban, jawabannya, jawapan',
  option: 'pilihan',
  correct: 'benar, yang benar, yang tepat',
  is: 'adalah, ialah',
  because: 'karena',
  or: 'atau',
  not: 'bukan',
  refuse: 'tidak tahu',
  newTurn: 'pertanyaan, soal',
  decimalComma: 'jawaban, jawabannya, adalah',
};

const vietnamese: Language = {
  answer: 'đáp án, câu trả lời, đáp số',
  correct: 'đúng',
  is: 'là',
  or: 'hoặc',
  not: 'không phải',
  refuse: 'không biết',
  newTurn: 'câu hỏi',
  decimalComma: 'đáp án, đáp số',
};

export const asian = [
  chinese,
  japanese,
  korean,
  arabic,
  persianAndUrdu,
  hebrew,
  hindi,
  bengali,
  thai,
  turkish,
  indonesian,
  vietnamese,
];
